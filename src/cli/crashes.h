/* Ending tidily after a crash. Cairo, fontconfig and the C library's regcomp() each have places
 * where they crash if an allocation fails. */
#ifndef LDV_CLI_CRASHES_H
#define LDV_CLI_CRASHES_H

/* From here on a crash removes the temporary files. If an allocation has just failed, it is then
 * reported as a lack of memory. Any other crash takes its course. */
void handle_crashes(void);

/* It is left unset, so that its pages cost nothing. Thread-local storage would be cleared. */
typedef struct {
    char room[65536];
} spare_stack;

/* Every other thread that works calls this first, since a crash may lose the thread's own stack.
 * The room must last as long as the thread, unless that has a spare stack already. */
void give_thread_spare_stack(spare_stack *spare);

#endif
