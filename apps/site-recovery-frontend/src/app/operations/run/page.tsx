'use client';
export { RunPage as default } from '../../../runs/run-page';
