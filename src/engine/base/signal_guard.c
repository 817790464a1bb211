/* Handlers belong to the whole process, so neither a mask nor restoring them afterwards closes the
 * gap. A seccomp filter belongs to one thread, and ends with it. */
#include "base/signal_guard.h"

#include "base/util.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* Compilers recurse deeply: see declarations/nesting.h. Only what is used takes memory. */
enum { MOST_STACK_BYTES = 1 << 30, LEAST_STACK_BYTES = 64 << 20 };

typedef struct {
  void (*work)(void *context);
  void *context;
} guarded_work;

static void refuse_sigaction(void) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_sigaction, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = {GA_COUNT(rules), rules};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0)
    (void)prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &filter);
}

static void *run(void *argument) {
  const guarded_work *guarded = argument;
  refuse_sigaction();
  guarded->work(guarded->context);
  return NULL;
}

void ga_run_keeping_signal_handlers(void (*work)(void *context), void *context) {
  guarded_work guarded = {work, context};
  pthread_attr_t attributes;
  pthread_t thread;
  bool has_started = false;
  if (pthread_attr_init(&attributes) == 0) {
    for (size_t bytes = MOST_STACK_BYTES; bytes >= LEAST_STACK_BYTES && !has_started; bytes /= 2)
      has_started = pthread_attr_setstacksize(&attributes, bytes) == 0 &&
                    pthread_create(&thread, &attributes, run, &guarded) == 0;
    (void)pthread_attr_destroy(&attributes);
  }
  if (has_started)
    (void)pthread_join(thread, NULL);
  else
    work(context);
}
