/* The wall clock. */
#ifndef BW_HOST_CLOCK_H
#define BW_HOST_CLOCK_H

/* Seconds from some fixed time. It never runs backward. */
double bw_clock_seconds(void);

#endif
