'use client';
export { EditPlanPage as default } from '../../../plans/form/plan-form';
