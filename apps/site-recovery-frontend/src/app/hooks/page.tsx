'use client';
export { HookListPage as default } from '../../hooks/hook-list-page';
