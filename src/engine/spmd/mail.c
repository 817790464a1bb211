/* A sender does not wait for its receiver, so workers may all send first and then receive. */
#include "spmd/mail.h"

#include <stdio.h>

enum { GOODBYE_TAG = GA_SPMD_COLLECTIVE_TAG + 1 };

/* A message counts as its bytes and a surcharge, which bounds their number too. */
enum { MOST_BYTES_UNDER_WAY = 1 << 30, SURCHARGE_BYTES = 1 << 16 };

static ga_link outbox = {&outbox, &outbox};
static size_t bytes_under_way;
static ga_message *latest; /* If it is still under way. */

static bool *has_ended; /* For each worker. */
static int ended_count;

ga_status ga_mail_open(void) {
  return ga_host_allocate((size_t)ga_spmd_locate().workers, sizeof *has_ended, &has_ended);
}

static ga_mpi_label label_of_head(ga_spmd_address address) {
  return (ga_mpi_label){address.tag == GA_SPMD_COLLECTIVE_TAG ? GA_COLLECTIVES : GA_HEADS,
                        address.worker, address.tag, sizeof(int64_t)};
}

static ga_mpi_label label_of_piece(const ga_message *message, int bytes) {
  return (ga_mpi_label){GA_BLOCKS, message->peer.worker, message->peer.tag, bytes};
}

/* ---- Sending ---- */

static ga_status free_if_gone(ga_message *message, bool *is_gone) {
  ga_mpi_request *requests = (void *)message->requests.data;
  *is_gone = false;
  for (int is_done = 0; message->requests.length > 0;
       message->requests.length -= sizeof *requests) {
    GA_TRY(GA_MPI(test, requests + message->requests.length / sizeof *requests - 1, &is_done));
    if (!is_done)
      return GA_OK;
  }
  *is_gone = true;
  bytes_under_way -= message->bytes + SURCHARGE_BYTES;
  if (message == latest)
    latest = NULL;
  ga_link_remove(&message->link);
  ga_message_free(message);
  return GA_OK;
}

/* Messages mostly leave in order, so unless IS_THOROUGH this stops at the first that has not. */
static ga_status sweep(bool is_thorough) {
  bool is_gone = true;
  for (ga_link *link = outbox.next; link != &outbox && (is_gone || is_thorough);) {
    ga_message *message = GA_OWNER(link, ga_message, link);
    link = link->next;
    GA_TRY(free_if_gone(message, &is_gone));
  }
  return GA_OK;
}

ga_status ga_mail_tidy(bool *is_moving) {
  GA_TRY(sweep(false));
  *is_moving = !ga_link_is_alone(&outbox);
  return GA_OK;
}

static ga_status post(ga_message *message, ga_mpi_label label, const void *data) {
  ga_mpi_request request;
  GA_TRY(GA_MPI(start_send, label, data, &request));
  ga_text_append(&message->requests, &request, sizeof request);
  return ga_text_status(&message->requests);
}

static ga_status post_piece(ga_message *message, void *data, int bytes) {
  return post(message, label_of_piece(message, bytes), data);
}

static ga_status post_to(ga_message *message, ga_spmd_address address) {
  message->peer = address;
  GA_TRY(post(message, label_of_head(address), &message->head));
  return ga_message_emit(message, post_piece);
}

static void dispatch(ga_message *message, int count, const int *workers, int tag) {
  ga_link_append(&outbox, &message->link);
  bytes_under_way += message->bytes + SURCHARGE_BYTES;
  latest = message;
  /* Half a message cannot be taken back. */
  for (int k = 0; k < count; k++)
    if (post_to(message, (ga_spmd_address){workers[k], tag}) != GA_OK)
      ga_spmd_abort(ga_error_message());
}

static ga_status make_room(void) {
  GA_TRY(sweep(false));
  for (double since = 0; bytes_under_way > MOST_BYTES_UNDER_WAY;) {
    GA_TRY(ga_mpi_pause(&since, true));
    GA_TRY(sweep(true));
  }
  return GA_OK;
}

ga_status ga_spmd_send(ga_message *message, int count, const int *workers, int tag) {
  /* A collective must not wait for what may be received only after it. */
  ga_status status = tag == GA_SPMD_COLLECTIVE_TAG ? GA_OK : make_room();
  if (status == GA_OK)
    dispatch(message, count, workers, tag);
  else
    ga_message_free(message);
  return status;
}

ga_status ga_spmd_finish_send(void) {
  bool is_gone = false;
  for (double since = 0; latest;) {
    GA_TRY(free_if_gone(latest, &is_gone));
    if (!is_gone)
      GA_TRY(ga_mpi_pause(&since, true));
  }
  return GA_OK;
}

/* ---- Receiving ---- */

static ga_status take(ga_mpi_label label, void *data) {
  ga_mpi_request request;
  GA_TRY(GA_MPI(start_receive, label, data, &request));
  if (ga_mpi_complete(&request) != GA_OK)
    ga_spmd_abort(ga_error_message());
  return GA_OK;
}

static ga_status take_piece(ga_message *message, void *data, int bytes) {
  return take(label_of_piece(message, bytes), data);
}

static ga_status take_goodbye(ga_mpi_label label) {
  int64_t head = 0;
  has_ended[label.worker] = true;
  ended_count++;
  return take(label, &head);
}

ga_status ga_spmd_probe(ga_spmd_address *from, bool *found) {
  GA_TRY(sweep(false));
  for (;;) {
    ga_mpi_label label = label_of_head(*from);
    int is_there = 0;
    GA_TRY(GA_MPI(probe, &label, &is_there));
    if (!is_there || label.tag != GOODBYE_TAG) {
      *found = is_there;
      *from = (ga_spmd_address){label.worker, label.tag};
      return GA_OK;
    }
    GA_TRY(take_goodbye(label));
  }
}

/* A goodbye is the last head from its worker, so once it is here all the others are. */
static ga_status look_for_goodbye(void) {
  ga_mpi_label label = label_of_head((ga_spmd_address){GA_SPMD_ANY, GOODBYE_TAG});
  int is_there = 0;
  GA_TRY(GA_MPI(probe, &label, &is_there));
  return is_there ? take_goodbye(label) : GA_OK;
}

bool ga_mail_have_all_ended(void) { return ended_count == ga_spmd_locate().workers - 1; }

ga_status ga_spmd_await(ga_spmd_address *from) {
  for (double since = 0;;) {
    bool is_hopeless =
        from->worker == GA_SPMD_ANY ? ga_mail_have_all_ended() : has_ended[from->worker];
    bool found = false;
    GA_TRY(ga_spmd_probe(from, &found));
    if (found)
      return GA_OK;
    if (is_hopeless && from->worker == GA_SPMD_ANY)
      return ga_fail(GA_INVALID, "all other workers have ended without sending such a message");
    if (is_hopeless)
      return ga_fail(GA_INVALID, "worker %d has ended without sending such a message",
                     from->worker + 1);
    GA_TRY(look_for_goodbye());
    GA_TRY(ga_mpi_pause(&since, !ga_link_is_alone(&outbox)));
  }
}

ga_status ga_spmd_receive(ga_spmd_address from, ga_message **result) {
  int64_t head = 0;
  GA_TRY(take(label_of_head(from), &head));
  return ga_message_open(head, from, take_piece, result);
}

/* ---- Ending ---- */

ga_status ga_mail_say_goodbye(void) {
  ga_spmd_place place = ga_spmd_locate();
  for (int worker = 0; worker < place.workers; worker++) {
    ga_message *message = NULL;
    if (worker == place.worker)
      continue;
    GA_TRY(ga_message_create(&message));
    dispatch(message, 1, &worker, GOODBYE_TAG);
  }
  return GA_OK;
}

static ga_status discard_on(ga_channel channel) {
  for (;;) {
    ga_mpi_label label = {channel, GA_SPMD_ANY, GA_SPMD_ANY, 0};
    int is_there = 0;
    GA_TRY(GA_MPI(probe, &label, &is_there));
    if (!is_there)
      return GA_OK;
    if (label.tag == GOODBYE_TAG) {
      GA_TRY(take_goodbye(label));
      continue;
    }
    GA_LOCAL_MEMORY void *data = NULL;
    GA_TRY(ga_host_allocate((size_t)label.bytes, 1, &data));
    GA_TRY(take(label, data));
    if (channel == GA_HEADS)
      (void)fprintf(stderr,
                    "warning: worker %d ended without receiving a message from worker %d with the "
                    "tag %d\n",
                    ga_spmd_locate().worker + 1, label.worker + 1, label.tag);
  }
}

ga_status ga_mail_discard(bool *is_moving) {
  GA_TRY(discard_on(GA_HEADS));
  GA_TRY(discard_on(GA_BLOCKS));
  return ga_mail_tidy(is_moving);
}
