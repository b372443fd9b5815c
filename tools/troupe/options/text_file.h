/* A small text file that an option names. */
#ifndef TOOL_OPTIONS_TEXT_FILE_H
#define TOOL_OPTIONS_TEXT_FILE_H

/* Its text as UTF-8 with no byte order mark, for the caller to free. It is UTF-16 if it starts with that mark.
 * NULL, with errno set, on failure. */
char *read_text_file(const char *path);

/* Ends the first line at its CR, LF or both, and gives the next, or NULL after the last. */
char *split_line(char *text);

#endif
