#include "base/look.h"

const ldv_drawing ldv_draw_stack = {"stack", .stacks = true, .fills = true, .marks_peak = true};
const ldv_drawing ldv_draw_share = {"share", .stacks = true, .fills = true, .is_share = true};
const ldv_drawing ldv_draw_stream = {"stream", .stacks = true, .fills = true, .is_centred = true,
                                     .marks_peak = true};
const ldv_drawing ldv_draw_lines = {"lines", .fills = false};
const ldv_drawing ldv_draw_overlay = {"overlay", .fills = true, .marks_peak = true};
const ldv_drawing ldv_draw_flame = {"flame", .is_tree = true};
