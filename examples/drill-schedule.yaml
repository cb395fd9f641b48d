# Drills a group every Sunday at 03:00 Berlin time, and keeps a quarter's reports.
apiVersion: siterecovery.trilio.io/v1alpha1
kind: DrillSchedule
metadata:
  name: weekly-payments
  namespace: dr-production
spec:
  # Or planRef.
  protectionGroupRef:
    name: payments-pg
  schedule: 0 3 * * SUN
  timeZone: Europe/Berlin
  # After downtime, a drill that would start more than four hours late is left out.
  startingDeadlineSeconds: 14400
  historyLimit: 13
