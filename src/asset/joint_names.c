#include "asset/joint_names.h"

#include <string.h>

const char *trp_bare_name(const char *name)
{
    /* Exporters that allow no colon run Mixamo's namespace into the name. */
    static const char mixamo[] = "mixamorig";
    const char *bare = name;
    for (const char *c = name; *c != '\0'; c++) {
        if (*c == ':' || *c == '|')
            bare = c + 1;
    }
    if (strncmp(bare, mixamo, sizeof mixamo - 1) == 0) {
        bare += sizeof mixamo - 1;
        bare += strspn(bare, "0123456789_");
    }
    return *bare != '\0' ? bare : name;
}

static char folded(char c)
{
    return (char)(c == ' ' || c == '.' ? '_' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool trp_bare_names_agree(const char *a, const char *b)
{
    while (*a != '\0' && folded(*a) == folded(*b))
        a++, b++;
    return *a == '\0' && *b == '\0';
}

bool trp_names_agree(const char *a, const char *b)
{
    return trp_bare_names_agree(trp_bare_name(a), trp_bare_name(b));
}
