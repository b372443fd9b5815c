/* Joint names as different tools spell them. */
#ifndef TRP_ASSET_JOINT_NAMES_H
#define TRP_ASSET_JOINT_NAMES_H

#include "base/compiler.h"

/* Past any namespace or path: "Hips" of "mixamorig:Hips", "mixamorig_Hips" and "rig|Hips". */
TRP_PRIVATE_API const char *trp_bare_name(const char *name);

/* Whether two bare names are one, but for ASCII case, and spaces or dots that an exporter made underscores. */
TRP_PRIVATE_API bool trp_bare_names_agree(const char *a, const char *b);

/* The same for names that may have namespaces. */
TRP_PRIVATE_API bool trp_names_agree(const char *a, const char *b);

#endif
