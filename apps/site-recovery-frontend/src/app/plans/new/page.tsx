'use client';
export { NewPlanPage as default } from '../../../plans/form/plan-form';
