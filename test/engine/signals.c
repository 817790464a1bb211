/* Ctrl-C must reach the host program's handler at any moment. */
#include "device/cuda/cuda.h"
#include "harness.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int sent, received;
static atomic_bool is_over;

static void count_signal(int number) {
  (void)number;
  received++;
}

static void *keep_interrupting(void *unused) {
  while (!is_over) {
    sent += raise(SIGINT) == 0;
    (void)usleep(500);
  }
  return unused;
}

/* Only a process's first compilation is at risk, so this test has a prefix of its own. */
TEST(signals_reach_their_handler_while_nvrtc_starts) {
  (void)device;
  ga_device gpu = {.info = {.capability_major = 9}};
  GA_LOCAL_TEXT ga_text source = {0};
  GA_LOCAL_TEXT ga_text binary = {0};
  ga_text_printf(&source, "__global__ void one(int *x) { *x = 1; }");
  struct sigaction previous;
  pthread_t sender;
  EXPECT(sigaction(SIGINT, &(struct sigaction){.sa_handler = count_signal}, &previous) == 0);
  EXPECT(pthread_create(&sender, NULL, keep_interrupting, NULL) == 0);
  ga_status status = ga_cuda_compile(&gpu, &source, &binary);
  is_over = true;
  EXPECT(pthread_join(sender, NULL) == 0 && sigaction(SIGINT, &previous, NULL) == 0);
  GA_TRY(status);
  EXPECT(sent > 0 && received == sent);
  return GA_OK;
}
