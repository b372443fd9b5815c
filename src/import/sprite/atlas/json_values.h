/* Numbers and names in atlas JSON. Exporters differ on whether they quote them, so both ways are read. */
#ifndef TRP_IMPORT_SPRITE_ATLAS_JSON_VALUES_H
#define TRP_IMPORT_SPRITE_ATLAS_JSON_VALUES_H

#include "import/text/json.h"

/* Reads one object's members. The first that is wrong is remembered, and gives 0. */
typedef struct trp_json_fields {
    const char *wrong_key; /* NULL while all is well */
} trp_json_fields;

/* `absent` is what a missing member gives; NAN makes it an error. object may be NULL. */
double trp_json_field(trp_json_fields *fields, const json_t *object, const char *key, double absent);

/* The same, rounded to a whole number. */
int32_t trp_json_signed_field(trp_json_fields *fields, const json_t *object, const char *key, double absent);
uint32_t trp_json_unsigned_field(trp_json_fields *fields, const json_t *object, const char *key, double absent);

/* Fails with "<kind> '<name>' has no valid '<key>'" if any member was wrong. */
trp_status trp_json_check_fields(const trp_reader *reader, const trp_json_fields *fields, const char *kind,
                                 const char *name);

/* Copies a string or a number into reader->arena. Anything else is named after its index. */
trp_status trp_json_name(trp_reader *reader, const json_t *value, size_t index, const char **name);

/* What "meta" says of the program that wrote the file. LibreSprite counts as Aseprite. meta may be NULL. */
bool trp_json_app_has(const json_t *meta, const char *word);
bool trp_json_is_from_aseprite(const json_t *meta);

#endif
