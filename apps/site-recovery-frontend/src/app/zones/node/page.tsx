'use client';
export { NodePage as default } from '../../../nodes/node-page';
