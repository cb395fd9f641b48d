packages:
  - apps/*
  - packages/*
  - operator
  - e2e

# Any `pnpm <script>` installs what is missing first, so a fresh clone needs one command.
verifyDepsBeforeRun: install

allowBuilds:
  esbuild: false
  protobufjs: false
  sharp: false

# Every version here runs on Node 20.19. Several next majors do not.
# The root package.json names its own versions: npm reads it to install tsrctl from git, and knows no catalog.
catalog:
  '@axe-core/playwright': ~4.11.3
  '@dagrejs/dagre': ^3.1.5
  '@grpc/grpc-js': ^1.14.7
  '@grpc/proto-loader': ^0.8.1
  '@kubernetes/client-node': 1.4.0
  '@patternfly/patternfly': ^6.7.0
  '@patternfly/react-charts': ^8.6.1
  '@patternfly/react-core': ^6.7.0
  '@patternfly/react-icons': ^6.7.0
  '@patternfly/react-table': ^6.7.0
  '@peculiar/x509': ^3.1.0
  '@playwright/test': ^1.66.0
  '@tanstack/react-query': ^5.108.0
  '@trpc/client': ^11.25.0
  '@trpc/server': ^11.25.0
  '@trpc/tanstack-react-query': ^11.25.0
  '@types/react': ^19.2.0
  '@types/react-dom': ^19.2.0
  '@types/semver': ^7.8.0
  '@types/ws': ^8.18.0
  birpc: ^4.2.0
  commander: ^14.0.3
  cookie: ^1.1.1
  croner: ^11.2.0
  cronstrue: ^3.66.0
  csv-stringify: ^6.9.0
  esbuild: ^0.28.0
  fast-check: ^4.3.0
  httpxy: ^0.5.6
  ipaddr.js: ^2.5.0
  jose: ^6.3.1
  next: ^16.5.0
  next-themes: ^0.4.6
  oidc-provider: ^8.8.1
  openid-client: ^6.9.1
  p-limit: ^7.3.0
  pino: ^10.4.0
  prom-client: ^15.1.3
  rate-limiter-flexible: ^11.6.2
  react: ^19.3.0
  react-dom: ^19.3.0
  reflect-metadata: ^0.2.2
  semver: ^7.8.6
  sirv: ^3.0.2
  undici: ^7.30.0
  uuid: ^13.0.2
  victory-area: ^37.3.6
  victory-axis: ^37.3.6
  victory-bar: ^37.3.6
  victory-box-plot: ^37.3.6
  victory-chart: ^37.3.6
  victory-core: ^37.3.6
  victory-create-container: ^37.3.6
  victory-cursor-container: ^37.3.6
  victory-group: ^37.3.6
  victory-legend: ^37.3.6
  victory-line: ^37.3.6
  victory-pie: ^37.3.6
  victory-scatter: ^37.3.6
  victory-stack: ^37.3.6
  victory-tooltip: ^37.3.6
  victory-voronoi-container: ^37.3.6
  victory-zoom-container: ^37.3.6
  ws: ^8.23.0
  yaml: ^2.9.0
  zod: ^4.6.0
