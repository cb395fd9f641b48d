'use client';
export { HookPage as default } from '../../../hooks/hook-page';
