problem_format_version: 2025-09
name: {en: Jars}
type: [scoring]
limits:
  time_limit: 1.5
  memory: 64
constants:
  n: 5
