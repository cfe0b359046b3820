library_sources = files(
  'base/decode.c',
  'base/error.c',
  'base/memory.c',
  'base/names.c',
  'base/number.c',
  'base/sink.c',
  'base/source.c',
  'base/text.c',
  'base/units.c',
  'core/builder.c',
  'core/deaths.c',
  'core/invariants.c',
  'core/job.c',
  'core/ledger.c',
  'core/owners.c',
  'core/profile.c',
  'core/series.c',
  'read/counters.c',
  'read/event_stream.c',
  'read/eventlog.c',
  'read/header.c',
  'read/hp.c',
  'read/lines.c',
  'read/read.c',
  'read/symbols.c',
  'read/timeline.c',
  'read/trace.c',
  'analysis/analysis.c',
  'analysis/baseline.c',
  'analysis/diff.c',
  'analysis/figures.c',
  'analysis/query.c',
  'analysis/rows.c',
  'analysis/selection.c',
  'analysis/verdict.c',
  'chart/bands.c',
  'chart/captions.c',
  'chart/figure.c',
  'chart/keys.c',
  'chart/layout.c',
  'chart/legend.c',
  'chart/markers.c',
  'chart/panels.c',
  'chart/plot.c',
  'chart/scene.c',
  'chart/theme.c',
  'chart/ticks.c',
  'chart/typeset.c',
  'render/chart.c',
  'render/fonts.c',
  'render/paint.c',
  'render/png.c',
  'render/print.c',
  'render/svg.c',
  'render/svg_text.c',
  'report/advice.c',
  'report/diff.c',
  'report/document.c',
  'report/gallery.c',
  'report/html.c',
  'report/json.c',
  'report/page.c',
  'report/page_bands.c',
  'report/page_view.c',
  'report/summary.c',
  'report/summary_json.c',
  'report/table.c',
  'report/verdicts.c',
)

command_sources = files(
  'cli/arguments.c',
  'cli/aux_file.c',
  'cli/batch.c',
  'cli/commands.c',
  'cli/hp2ps.c',
  'cli/inputs.c',
  'cli/main.c',
  'cli/messages.c',
  'cli/names.c',
  'cli/options.c',
  'cli/outputs.c',
  'cli/probe.c',
  'cli/values.c',
  'cli/words.c',
)

embedded = {
  'library_data': {
    'ldv_font_regular': '../fonts/Inter-Regular.ttf',
    'ldv_font_bold': '../fonts/Inter-SemiBold.ttf',
    'ldv_font_symbols': '../fonts/DejaVuSans.ttf',
    'ldv_html_style': 'report/web/style.css',
    'ldv_page_body': 'report/web/page.html',
    'ldv_page_chart_script': 'report/web/chart.js',
    'ldv_page_table_script': 'report/web/table.js',
  },
  'command_data': {
    'ldv_probe_source': 'probe/ldv_probe.c',
    'ldv_probe_flags': 'probe/flags.txt',
  },
}
foreach name, contents : embedded
  arguments = []
  foreach symbol, path : contents
    arguments += [symbol, files(path)]
  endforeach
  set_variable(
    name,
    custom_target(
      output: name + '.c',
      command: [python, files('../scripts/embed.py'), '@OUTPUT@', arguments],
    ),
  )
endforeach

# Compiled once, for the installed library, the command and the tests.
internal_headers = include_directories('.')
internal_library = static_library(
  'ldvplot_internal',
  library_sources,
  library_data,
  include_directories: [public_headers, internal_headers],
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
internal = declare_dependency(
  link_with: internal_library,
  include_directories: [public_headers, internal_headers],
  dependencies: dependencies,
)
