/* Characters that hang from the joints of other crowds' characters. */
#ifndef TRP_CROWD_EXTRAS_RIDERS_H
#define TRP_CROWD_EXTRAS_RIDERS_H

#include "crowd/crowd_state.h"

/* Once the crowd's extras are up to date: brings its carriers up to date too, and writes every rider's seat. */
trp_status trp_seat_riders(trp_crowd *crowd, trp_error *err);

void trp_dismount(trp_crowd *crowd, uint32_t rider);

/* Before a crowd moves to another asset, or with NULL is destroyed: its riders keep their joints by name, or get off.
 */
void trp_riders_follow(const trp_crowd *carrier, const trp_asset *asset);

#endif
