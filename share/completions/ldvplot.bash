# bash completion for ldvplot
# shellcheck shell=bash
_ldvplot() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
    # bash splits --view=stack into three words.
    [ "$previous" = = ] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [ "$current" = = ] && current=
    COMPREPLY=()
    case $previous in
    --format) words='svg pdf png ps eps html text md json csv' ;;
    --view) words='stack share lines stream waste memory sparks' ;;
    --by) words='cost-centre module type description' ;;
    --only) words='void drag' ;;
    --sort) words='area peak growth stddev name' ;;
    --theme) words='light dark print' ;;
    --jobs | -j | --bands | --include | --exclude | --from | --to | --size | \
        --scale | --title | --y-max | --max-peak | --max-waste | --max-void | --max-drag | --max-band | \
        --max-growth) return ;;
    *)
        if [[ $current == -* ]]; then
            words='--output --format --out-dir --shared-scale --jobs --view --by --only --bands
                --sort --reverse --include --exclude --from --to --size --scale --theme
                --title --y-max --no-markers --max-peak --max-waste --max-void --max-drag
                --max-band --baseline --max-growth --lenient --quiet --help --version'
        else
            mapfile -t COMPREPLY < <(compgen -f -- "$current")
            [ "$COMP_CWORD" = 1 ] && words='summary table diff check probe hp2ps'
        fi
        ;;
    esac
    mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o filenames -F _ldvplot ldvplot
