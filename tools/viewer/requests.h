/* Does what the panel and the keys ask for. */
#ifndef VIEWER_REQUESTS_H
#define VIEWER_REQUESTS_H

#include "document.h"

trp_status perform_request(document *open, viewer_model *model, request asked, trp_error *err);

#endif
