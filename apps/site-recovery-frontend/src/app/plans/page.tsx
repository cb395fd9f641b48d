'use client';
export { PlanListPage as default } from '../../plans/plan-list-page';
