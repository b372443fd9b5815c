/* Does what the panel and the keys ask for. */
#ifndef VIEWER_REQUESTS_H
#define VIEWER_REQUESTS_H

#include "editor/editor.h"

trp_status perform_request(editor *edits, document *open, viewer_model *model, request asked, trp_error *err);

#endif
