/* Finds a value in JSON text, since the parser keeps no positions. */
#ifndef TRP_BAKE_PROJECT_PLACE_H
#define TRP_BAKE_PROJECT_PLACE_H

#include "bake/project/field.h"

/* Such as "line 7, column 18, at layers[0].states[2].clip". A missing value is where its parent is. */
void trp_describe_place(const trp_field *field, char *text, size_t capacity);

#endif
