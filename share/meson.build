data = get_option('datadir')

# Fills the templates in from the command's tables.
generate = executable(
  'generate_docs',
  'generate/main.c',
  'generate/man.c',
  'generate/shells.c',
  link_with: command_parts,
  dependencies: internal,
  link_args: command_link_args,
)

generated = []
foreach each : [
  ['ldvplot.1.in', 'ldvplot.1', get_option('mandir') / 'man1'],
  ['completions/ldvplot.bash.in', 'ldvplot', data / 'bash-completion/completions'],
  ['completions/ldvplot.zsh.in', '_ldvplot', data / 'zsh/site-functions'],
  ['completions/ldvplot.fish.in', 'ldvplot.fish', data / 'fish/vendor_completions.d'],
]
  generated += custom_target(
    input: each[0],
    output: each[1],
    command: generate,
    feed: true,
    capture: true,
    install: true,
    install_dir: each[2],
  )
endforeach

install_data('../LICENSE', '../fonts/LICENSE-DejaVu', '../fonts/LICENSE-Inter', install_dir: data / 'doc/ldvplot')
