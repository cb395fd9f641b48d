'use client';
export { PlanPage as default } from '../../../plans/plan-page';
