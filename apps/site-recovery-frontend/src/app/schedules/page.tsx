'use client';
export { ScheduleListPage as default } from '../../schedules/schedule-list-page';
