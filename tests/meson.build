support = declare_dependency(
  sources: files('support/layout_rules.c'),
  include_directories: include_directories('.'),
  dependencies: internal,
)

if get_option('fuzz')
  foreach reader : ['hp', 'eventlog', 'trace']
    executable(
      'fuzz_' + reader,
      'fuzz/exercise.c',
      'fuzz/target.c',
      c_args: '-DREADER=READER_' + reader.to_upper(),
      link_args: '-fsanitize=fuzzer',
      dependencies: support,
    )
  endforeach
endif

cmocka = dependency('cmocka', required: get_option('tests'), include_type: 'system')
if not cmocka.found()
  subdir_done()
endif

example = executable('example', '../docs/example.c', dependencies: internal)
embedder = executable('embedder', 'support/embedder.c', dependencies: internal)
testing = static_library('testing', 'support/testing.c', 'fuzz/exercise.c', dependencies: [support, cmocka])
environment = {
  'LDVPLOT': command.full_path(),
  'LDVPLOT_EXAMPLE': example.full_path(),
  'LDVPLOT_EMBEDDER': embedder.full_path(),
  'LDVPLOT_SHARE': meson.project_build_root() / 'share',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  # A sanitizer must not exit with a status that the command itself uses.
  'ASAN_OPTIONS': 'exitcode=99',
  'UBSAN_OPTIONS': 'halt_on_error=1:exitcode=99:print_stacktrace=1',
  'PYTHONDONTWRITEBYTECODE': '1',
}

# The slow suite runs only when it is asked for, with --suite slow.
add_test_setup('quick', exclude_suites: 'slow', is_default: true)

# The sanitizers have an allocator of their own.
if get_option('b_sanitize') == 'none' and not static and cc.has_function('__libc_malloc')
  scarce = executable(
    'ldvplot_scarce',
    '../src/cli/main.c',
    'support/scarce.c',
    link_with: command_parts,
    dependencies: internal,
    link_args: ['-Wl,--wrap=main', '-Wl,-z,now'],
  )
  test(
    'allocation',
    python,
    args: files('command/test_allocation.py'),
    depends: [command, scarce],
    suite: 'slow',
    env: environment + {'LDVPLOT_SCARCE': scarce.full_path()},
    timeout: 1200,
  )
endif

foreach name : ['base', 'damage', 'layout', 'ledger', 'pixels', 'results', 'sink']
  test(
    name,
    executable('test_' + name, 'unit' / name + '.c', link_with: testing, dependencies: [support, cmocka]),
    suite: 'unit',
    env: environment,
    workdir: meson.project_source_root(),
    timeout: 600,
  )
endforeach

foreach name : [
  'architecture',
  'arguments',
  'batch',
  'check',
  'diff',
  'docs',
  'eventlog',
  'findings',
  'flame',
  'ghc9',
  'groupings',
  'help',
  'holders',
  'hp',
  'hp2ps',
  'locale',
  'miscounts',
  'names',
  'observed',
  'options',
  'outputs',
  'pictures',
  'reports',
  'trace',
  'usage',
  'watch',
  'words',
]
  test(
    name,
    python,
    args: files('command/test_' + name + '.py'),
    depends: [command, embedder, example, generated],
    suite: 'command',
    env: environment,
    timeout: 600,
  )
endforeach

# Selenium comes from the system's packages, which only the system's Python sees.
system_python = find_program('/usr/bin/python3', python.full_path())
foreach name : ['page_embedding', 'page_figures', 'page_use']
  test(
    name,
    system_python,
    args: files('command/test_' + name + '.py'),
    depends: command,
    suite: 'browser',
    env: environment,
    priority: 1,
    timeout: 600,
  )
endforeach

# These test what GHC compiles, so one build of the command is enough for them.
foreach name : ['probe', 'probe_findings', 'probe_hazards', 'probe_holders', 'probe_recipes', 'probe_truths']
  test(
    name,
    python,
    args: files('command/test_' + name + '.py'),
    depends: command,
    suite: name == 'probe' ? ['probe'] : ['probe', 'slow'],
    env: environment,
    priority: 1, # the longest start first
    timeout: 900,
  )
endforeach
