/* The parts of the man page and the completions that come from the command's tables. Each call
 * prints whole lines on standard output. */
#ifndef LDV_GENERATE_H
#define LDV_GENERATE_H

void man_synopsis(void);
void man_commands(void);
void man_options(void);
void man_hp2ps(void);

void bash_commands(void);
void bash_options(void);
void bash_values(void);
void zsh_commands(void);
void zsh_options(void);
void fish(void);

#endif
