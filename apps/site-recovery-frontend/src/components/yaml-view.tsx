import { lazy, Suspense, type ReactNode } from 'react';
import { Loading } from './page-states';

// The YAML library is a tenth of a page's script, and few visits open this.
const YamlBlock = lazy(async () => ({ default: (await import('./yaml-block')).YamlBlock }));

/** Objects as `kubectl apply` takes them, to read, copy or download as `<name>.yaml`. */
export function YamlView(props: { objects: object[]; name: string }): ReactNode {
  return (
    <Suspense fallback={<Loading />}>
      <YamlBlock {...props} />
    </Suspense>
  );
}
