/* Messages from one worker to another: what joining and leaving the job need. */
#ifndef GA_SPMD_MAIL_H
#define GA_SPMD_MAIL_H

#include "spmd/message.h"

ga_status ga_mail_open(void);

/* Frees the messages that have left. IS_MOVING tells whether others remain. */
ga_status ga_mail_tidy(bool *is_moving);

/* The same, after dropping with a warning all that has arrived. */
ga_status ga_mail_discard(bool *is_moving);

/* Tells the others that this worker will send no more. */
ga_status ga_mail_say_goodbye(void);

/* Whether all the others have said so. */
bool ga_mail_have_all_ended(void);

#endif
