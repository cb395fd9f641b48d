'use client';
export { DayTwoPage as default } from '../../../day-two/day-two-page';
