'use client';
export { NewSchedulePage as default } from '../../../schedules/form/schedule-form';
