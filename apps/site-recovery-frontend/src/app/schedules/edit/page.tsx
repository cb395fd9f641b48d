'use client';
export { EditSchedulePage as default } from '../../../schedules/form/schedule-form';
