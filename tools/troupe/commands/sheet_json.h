/* A sheet's description, in the array form of Aseprite's JSON. */
#ifndef TOOL_SHEET_JSON_H
#define TOOL_SHEET_JSON_H

#include "stage/sheet.h"

/* The caller frees the text. NULL when memory runs out. */
char *sheet_json(const sheet_request *request, const sheet *drawn, const char *image_name);

#endif
