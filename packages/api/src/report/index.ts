// Its own entry point, so that a page which shows no report loads none of this.
export { buildReport, isReportable, type Reportable } from './build';
export type { Report } from './format';
export { renderReportHtml, reportTitle } from './page';
export { REPORT_STYLE } from './style';
export { summarize } from './words';
