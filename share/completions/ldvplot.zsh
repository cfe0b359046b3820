#compdef ldvplot

_arguments -s \
  {-o+,--output=}'[write here; the extension picks the format]:file:_files' \
  '--format=[the output format]:format:(svg pdf png ps eps html text md json csv)' \
  '--out-dir=[draw every profile into a folder, with a gallery]:folder:_files -/' \
  '--shared-scale[the same axes on every chart of a batch]' \
  {-j+,--jobs=}'[threads for a batch]:N: ' \
  '--view=[what to draw]:view:(stack share lines stream waste memory sparks)' \
  '--by=[who owns the waste of a trace]:by:(cost-centre module type description)' \
  '--only=[which waste of a trace]:only:(void drag)' \
  '--bands=[how many bands beside OTHER]:N: ' \
  '--sort=[what picks and orders the bands]:sort:(area peak growth stddev name)' \
  '--reverse[stack the bands the other way up]' \
  '--include=[show only these bands]:REGEX: ' \
  '--exclude=[show all but these bands]:REGEX: ' \
  '--from=[start at a time or a marker]:T: ' \
  '--to=[end at a time or a marker]:T: ' \
  '--size=[the size in pixels]:WxH: ' \
  '--scale=[magnify everything]:F: ' \
  '--theme=[the colours]:theme:(light dark print)' \
  '--title=[the title]:TEXT: ' \
  '--y-max=[the top of the axis]:SIZE: ' \
  '--no-markers[leave markers out]' \
  '--max-peak=[budget for the peak]:SIZE: ' \
  '--max-waste=[budget for void and drag]:LIMIT: ' \
  '--max-void=[budget for void]:LIMIT: ' \
  '--max-drag=[budget for drag]:LIMIT: ' \
  '*--max-band=[budget for the bands that match]:REGEX=LIMIT: ' \
  '--baseline=[a profile or JSON summary to compare with]:file:_files' \
  '--max-growth=[budget for growth over the baseline]:PERCENT: ' \
  '--lenient[a corrupt or unfinished profile does not fail]' \
  {-q,--quiet}'[no warnings and no progress]' \
  {-h,--help}'[show the help]' \
  '--version[show the version]' \
  '1: :{_alternative "commands:command:(summary table diff check probe hp2ps)" "files:profile:_files"}' \
  '*:profile:_files'
