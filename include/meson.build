install_headers('ldvplot.h')
install_headers(
  'ldvplot/analysis.h',
  'ldvplot/base.h',
  'ldvplot/chart.h',
  'ldvplot/check.h',
  'ldvplot/ledger.h',
  'ldvplot/profile.h',
  'ldvplot/report.h',
  subdir: 'ldvplot',
)
