'use client';
export { EditHookPage as default } from '../../../hooks/form/hook-form';
