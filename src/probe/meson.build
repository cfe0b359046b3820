# GHC compiles the probe, not Meson. Users get it as one file, with the flags that link it.
probe = custom_target(
  input: files(
    'run.c',
    'output.c',
    'conditions.c',
    'sites.c',
    'pages.c',
    'rate.c',
    'lives.c',
    'residents.c',
    'picker.c',
    'census.c',
    'pace.c',
    'symbols.c',
    'holders.c',
    'shares.c',
    'pointers.c',
    'claims.c',
    'frames.c',
    'threads.c',
    'roots.c',
    'clock.c',
    'masks.c',
    'faults.c',
    'hooks.c',
    'biography_fixes.c',
  ),
  output: ['ldv_probe.c', 'ldv_probe.flags', 'ghc-with-probe'],
  depfile: 'ldv_probe.d',
  command: [python, files('../../scripts/join_probe.py'), '@OUTPUT@', '@DEPFILE@', '@INPUT@'],
)

command_data = custom_target(
  output: 'command_data.c',
  command: [
    python,
    files('../../scripts/embed.py'),
    '@OUTPUT@',
    ['ldv_probe_source', probe[0]],
    ['ldv_probe_flags', probe[1]],
    ['ldv_probe_compiler', probe[2]],
  ],
)
