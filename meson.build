project(
  'ldvplot',
  'c',
  version: '0.2.0',
  license: 'BSD-3-Clause',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3'],
)

cc = meson.get_compiler('c')
python = find_program('python3')
static = get_option('static')

add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  '-D_FILE_OFFSET_BITS=64',
  '-DLDV_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-ffp-contract=off', # the same chart on every processor
    '-fno-math-errno',
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-format-truncation', # labels are cut to fit on purpose
  ),
  language: 'c',
)

cairo = dependency('cairo', version: '>= 1.16', static: static, include_type: 'system')
threads = dependency('threads')
maths = cc.find_library('m', required: false)
iconv = cc.find_library('iconv', required: false) # where the C library does not have it
dependencies = [cairo, threads, maths, iconv]
foreach name : ['freetype2', 'fontconfig', 'libpng', 'zlib', 'libzstd', 'jansson', 'libelf', 'libutf8proc']
  dependencies += dependency(name, static: static, include_type: 'system')
endforeach

public_headers = include_directories('include')
subdir('include')
subdir('src')

# The command carries the library inside it, so it runs from any prefix and starts sooner.
command_parts = static_library('command_parts', command_sources, command_data, dependencies: internal)
command_link_args = static ? ['-static'] : []
command = executable(
  'ldvplot',
  'src/cli/main.c',
  link_with: command_parts,
  dependencies: internal,
  link_args: command_link_args,
  install: true,
)

subdir('share')

if not static
  exports = meson.current_source_dir() / 'abi/ldvplot.map'
  ldvplot = library(
    'ldvplot',
    link_whole: internal_library,
    dependencies: dependencies,
    version: meson.project_version(),
    soversion: '0.2',
    link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + exports),
    link_depends: exports,
    install: true,
  )
  import('pkgconfig').generate(
    ldvplot,
    description: 'Charts and figures from GHC heap profiles',
    requires: 'cairo',
  )
endif

executable('bench_library', 'scripts/bench/library.c', dependencies: internal, build_by_default: false)

subdir('tests')
