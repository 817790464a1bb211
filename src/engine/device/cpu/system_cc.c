#include "device/cpu/system_cc.h"

#include "base/interrupt.h"
#include "base/settings.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* No contraction and no folding of library calls: results must equal the host's bit for bit. */
static const char *const options[] = {
    "-std=gnu11",
    "-O1",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-strict-aliasing",
    "-w",
    "-pipe",
    "-fPIC",
    "-shared",
    "-nostartfiles",
    "-s",
    "-xc",
};

/* Without traps, which nobody sees, a choice between two values needs no branch. Outside loops,
 * GCC 12's vectoriser drops a pair of casts to float and back. */
static const char optimising[] = "-O3 -fno-trapping-math -fno-tree-slp-vectorize";

/* Never the machine's own -march: the cache's key must tell what a kernel needs. Nor anything with
 * fused multiply-adds, as AVX-512 has: GCC 12's vectoriser uses them even without contraction. */
static const char *instruction_set = "";
static const char *vector_math = "";

static void examine_machine(void) {
#ifdef __x86_64__
  bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                  __builtin_cpu_supports("fma");
  instruction_set = has_avx2                           ? " -mavx2 -mbmi2"
                    : __builtin_cpu_supports("sse4.2") ? " -msse4.2"
                                                       : "";
  /* Kernels then find it even if the compiler links with an older C library. */
  void *library = has_avx2 ? dlopen("libmvec.so.1", RTLD_NOW | RTLD_GLOBAL) : NULL;
  vector_math = library && dlsym(library, "_ZGVdN4v_erf") ? " -DHAS_VECTOR_MATH" : "";
#endif
}

/* The process has the C library already, and reading it would be an eighth of a kernel's time. */
static void add_kernel_options(ga_text *text) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, examine_machine);
  ga_text_printf(text, "-nodefaultlibs -lgcc%s%s", instruction_set, vector_math);
}

typedef struct {
  ga_text path;
  int descriptor;
} temporary;

static void remove_temporary(temporary *file) {
  if (file->descriptor >= 0) {
    close(file->descriptor);
    unlink(file->path.data);
  }
  ga_text_free(&file->path);
}

static ga_status create_temporary(temporary *file, const ga_text *content) {
  /* dlopen takes a path that it has seen before for the same library. */
  static _Atomic unsigned long serial;
  GA_LOCAL_TEXT ga_text setting = {0};
  GA_TRY(ga_setting_path("TMPDIR", &setting));
  const char *folder = setting.length > 0 ? setting.data : "/tmp";
  ga_text_printf(&file->path, "%s%s/gpuarray-%lu-XXXXXX", *folder == '/' ? "" : "./", folder,
                 serial++);
  GA_TRY(ga_text_status(&file->path));
  file->descriptor = mkostemp(file->path.data, O_CLOEXEC);
  if (file->descriptor < 0 || (content && !ga_text_write(content, file->descriptor)))
    return ga_fail(GA_DEVICE_ERROR, "cannot write a temporary file in %s: %s", folder,
                   strerror(errno));
  return GA_OK;
}

static bool read_temporary(const temporary *file, ga_text *content) {
  int descriptor = open(file->path.data, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return false;
  bool complete = ga_text_read(content, descriptor);
  close(descriptor);
  return complete;
}

static bool is_program(const ga_text *path, struct stat *about) {
  return !path->failed && access(path->data, X_OK) == 0 && stat(path->data, about) == 0 &&
         S_ISREG(about->st_mode);
}

static bool find_program(const char *name, ga_text *path, struct stat *about) {
  if (strchr(name, '/')) {
    ga_text_printf(path, "%s", name);
    return is_program(path, about);
  }
  for (const char *folders = getenv("PATH"); folders && *folders;) {
    size_t length = strcspn(folders, ":");
    path->length = 0;
    ga_text_printf(path, "%.*s/%s", (int)length, folders, name);
    if (is_program(path, about))
      return true;
    folders += length + (folders[length] == ':');
  }
  return false;
}

#define EACH_WORD(word, words)                                                                     \
  for (const char *(word) = (words)->data; (word) < (words)->data + (words)->length;               \
       (word) += strlen(word) + 1)

/* Each of the WORDS ends with a NUL, and PATH is where the first was found. */
static ga_status find_compiler(const ga_compiler *wanted, ga_text *words, ga_text *path) {
  GA_TRY(ga_setting_command(wanted->variable, words));
  if (words->length == 0)
    ga_text_append(words, wanted->usual, strlen(wanted->usual) + 1);
  GA_TRY(ga_text_status(words));
  struct stat about;
  if (find_program(words->data, path, &about))
    return GA_OK;
  return ga_fail(GA_NO_DEVICE, "%s, but \"%s\" was not found; %s, or name one in %s", wanted->need,
                 words->data, wanted->remedy, wanted->variable);
}

/* As in "ccache gcc", any of the words may be the compiler itself. */
ga_status ga_compiler_identify(const ga_compiler *wanted, ga_text *identity) {
  GA_LOCAL_TEXT ga_text words = {0};
  GA_LOCAL_TEXT ga_text first = {0};
  GA_TRY(find_compiler(wanted, &words, &first));
  EACH_WORD (word, &words) {
    GA_LOCAL_TEXT ga_text path = {0};
    struct stat about;
    ga_text_printf(identity, "%s", word == words.data ? "" : " ");
    if (find_program(word, &path, &about))
      ga_text_printf(identity, "%s %lld %lld", path.data, (long long)about.st_size,
                     (long long)about.st_mtime);
    else
      ga_text_printf(identity, "%s", word);
  }
  for (int k = 0; k < GA_COUNT(options); k++)
    ga_text_printf(identity, " %s", options[k]);
  return ga_text_status(identity);
}

struct ga_compilation {
  const ga_compiler *wanted;
  ga_text compiler;
  temporary input, output, log;
  pid_t child;
  int outcome;
};

static ga_status spawn(ga_compilation *job, const char *const *command, short flags) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  if (posix_spawnattr_init(&attributes) != 0 || posix_spawn_file_actions_init(&actions) != 0)
    return ga_fail_host_memory();
  int error = posix_spawnattr_setflags(&attributes, flags);
  if (!error)
    error = posix_spawn_file_actions_adddup2(&actions, job->log.descriptor, STDOUT_FILENO);
  if (!error)
    error = posix_spawn_file_actions_adddup2(&actions, job->log.descriptor, STDERR_FILENO);
  if (!error)
    error = posix_spawn(&job->child, command[0], &actions, &attributes, (char *const *)command,
                        environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error)
    return ga_fail(GA_NO_DEVICE, "cannot run the C compiler %s (see %s): %s", command[0],
                   job->wanted->variable, strerror(error));
  return GA_OK;
}

/* MORE has further options, with blanks between them. It is taken apart. FLAGS are posix_spawn's.
 */
static ga_status start(const ga_compiler *wanted, ga_text *more, const ga_text *source, short flags,
                       ga_compilation **result) {
  GA_TRY(ga_text_status(more));
  GA_TRY(ga_host_allocate(1, sizeof **result, result));
  ga_compilation *job = *result;
  job->wanted = wanted;
  job->input.descriptor = job->output.descriptor = job->log.descriptor = -1;
  GA_LOCAL_TEXT ga_text words = {0};
  GA_TRY(find_compiler(wanted, &words, &job->compiler));
  GA_TRY(create_temporary(&job->input, source));
  GA_TRY(create_temporary(&job->output, NULL));
  GA_TRY(create_temporary(&job->log, NULL));

  const char *const files[] = {job->input.path.data, "-o", job->output.path.data, "-lm"};
  GA_LOCAL_MEMORY const char **command = NULL;
  GA_TRY(ga_host_allocate(words.length + GA_COUNT(options) + GA_COUNT(files) + more->length + 1,
                          sizeof *command, &command));
  int count = 0;
  EACH_WORD (word, &words)
    command[count++] = word == words.data ? job->compiler.data : word;
  memcpy(command + count, options, sizeof options);
  count += GA_COUNT(options);
  memcpy(command + count, files, sizeof files);
  count += GA_COUNT(files);
  for (char *rest = more->data; rest && *rest;)
    command[count++] = strsep(&rest, " ");
  return spawn(job, command, flags);
}

void ga_compilation_await(ga_compilation *job) {
  while (waitpid(job->child, &job->outcome, 0) < 0 && errno == EINTR)
    continue;
}

/* If that is refused, it merely competes. */
void ga_compilation_yield(const ga_compilation *job) {
  (void)sched_setscheduler(job->child, SCHED_IDLE, &(struct sched_param){0});
}

void ga_compilation_pause(const ga_compilation *job, bool is_paused) {
  (void)kill(-job->child, is_paused ? SIGSTOP : SIGCONT);
}

void ga_compilation_stop(const ga_compilation *job) { (void)kill(-job->child, SIGTERM); }

/* The exit status is not used: an application's SIGCHLD handler may take it first. */
ga_status ga_compilation_result(const ga_compilation *job, ga_text *binary) {
  if (WIFSIGNALED(job->outcome))
    return ga_fail(GA_DEVICE_ERROR, "the C compiler was interrupted");
  if (read_temporary(&job->output, binary) && binary->length > 0)
    return GA_OK;
  GA_LOCAL_TEXT ga_text complaint = {0};
  return ga_fail(GA_DEVICE_ERROR, "the C compiler %s (see %s) could not compile a kernel:\n%s",
                 job->compiler.data, job->wanted->variable,
                 read_temporary(&job->log, &complaint) ? complaint.data : "");
}

void ga_compilation_free(ga_compilation **job) {
  if (!*job)
    return;
  ga_text_free(&(*job)->compiler);
  remove_temporary(&(*job)->input);
  remove_temporary(&(*job)->output);
  remove_temporary(&(*job)->log);
  free(*job);
  *job = NULL;
}

static ga_status compile(const ga_compiler *wanted, ga_text *more, const ga_text *source,
                         ga_text *binary) {
  __attribute__((cleanup(ga_compilation_free))) ga_compilation *job = NULL;
  GA_TRY(start(wanted, more, source, 0, &job));
  ga_compilation_await(job);
  /* Ctrl-C at a terminal reaches the compiler too. */
  GA_TRY(ga_check_interrupt());
  return ga_compilation_result(job, binary);
}

ga_status ga_compiler_run(const ga_compiler *wanted, const ga_text *source, ga_text *binary) {
  return compile(wanted, &(ga_text){0}, source, binary);
}

static const ga_compiler for_kernels = {.variable = "GPUARRAY_CC",
                                        .usual = "cc",
                                        .need = "the cpu device needs a C compiler",
                                        .remedy = "install gcc or clang"};

ga_status ga_cpu_identify_compiler(ga_device *device, ga_text *identity) {
  (void)device;
  GA_TRY(ga_compiler_identify(&for_kernels, identity));
  ga_text_printf(identity, " %s ", optimising);
  add_kernel_options(identity);
  return ga_text_status(identity);
}

ga_status ga_cpu_compile(ga_device *device, const ga_text *source, ga_text *binary) {
  (void)device;
  GA_LOCAL_TEXT ga_text more = {0};
  add_kernel_options(&more);
  return compile(&for_kernels, &more, source, binary);
}

ga_status ga_cpu_start_optimising(const ga_text *source, ga_compilation **job) {
  GA_LOCAL_TEXT ga_text more = {0};
  ga_text_printf(&more, "%s ", optimising);
  add_kernel_options(&more);
  return start(&for_kernels, &more, source, POSIX_SPAWN_SETPGROUP, job);
}

ga_status ga_cpu_load(ga_device *device, const ga_text *binary, const char *name,
                      ga_kernel *kernel) {
  (void)device;
  __attribute__((cleanup(remove_temporary))) temporary file = {.descriptor = -1};
  GA_TRY(create_temporary(&file, binary));
  kernel->module = dlopen(file.path.data, RTLD_NOW | RTLD_LOCAL);
  if (!kernel->module)
    return ga_fail(GA_DEVICE_ERROR, "cannot load a kernel (TMPDIR must allow execution): %s",
                   dlerror());
  kernel->entry = dlsym(kernel->module, name);
  if (kernel->entry)
    return GA_OK;
  dlclose(kernel->module);
  return ga_fail(GA_DEVICE_ERROR, "a compiled kernel lacks its function %s", name);
}

void ga_cpu_unload(ga_device *device, ga_kernel kernel) {
  (void)device;
  dlclose(kernel.module);
}
