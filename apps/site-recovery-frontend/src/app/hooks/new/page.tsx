'use client';
export { NewHookPage as default } from '../../../hooks/form/hook-form';
