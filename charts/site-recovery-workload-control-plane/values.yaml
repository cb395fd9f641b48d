# The zone controller sets these. Zones share this chart's objects, so no value may depend on a zone.
images:
  controlPlane: localhost/site-recovery/control-plane:0.2.0
  nodeAgent: localhost/site-recovery/node-agent:0.2.0
