#include "spmd/functions.h"

#include "spmd/worker.h"

namespace gpuarray {

namespace {

octave_value_list spmd_index(const call &c) {
  check_count(c, 0, 0);
  return ovl(join_job(c).worker + 1);
}

octave_value_list spmd_size(const call &c) {
  check_count(c, 0, 0);
  return ovl(join_job(c).workers);
}

// In the texts, each # stands for the name.
const struct {
  const char *name, *older_name;
  octave_value_list (*run)(const call &);
  const char *forms, *description, *example;
} functions[] = {
    {"spmdIndex", "labindex", spmd_index, "@deftypefn {} {@var{k} =} # ()",
     R"(Return the number of this worker, from 1 to @code{spmdSize ()}.

@code{mpirun -n 4 octave-cli script.m}, or Slurm's @code{srun}, runs a script in four processes,
which are its workers.  Each takes a GPU of its own if there are enough.  Without such a launcher
there is one worker.  The first call of any spmd function waits until all workers have made one.)",
     "own_rows = # ():spmdSize ():10"},

    {"spmdSize", "numlabs", spmd_size, "@deftypefn {} {@var{n} =} # ()",
     "Return the number of workers, which is 1 without a launcher such as @code{mpirun}.",
     "samples_each = ceil (1e6 / # ())"},

    {"spmdBarrier", "labBarrier", spmd_barrier, "@deftypefn {} {} # ()",
     "Wait until all workers have called this function.  It does not wait for the device.",
     "wait (gpuDevice ());\n# ();\ntic ();"},

    {"spmdSend", "labSend", spmd_send,
     R"(@deftypefn  {} {} # (@var{a}, @var{destination})
@deftypefnx {} {} # (@var{a}, @var{destination}, @var{tag}))",
     R"(Send @var{a} to each of the workers in @var{destination}.

@var{a} is a gpuArray, a host array, a function handle, or a cell or struct of these.  A gpuArray
arrives as a gpuArray.  @var{tag} is a whole number from 0, the default, to 32767.

The call does not wait for the receivers, unless more than 1 GiB of earlier messages still do.)",
     R"(# (gpuArray (1:3), 1, 7);
if (spmdIndex () == 1)
  for k = 1:spmdSize ()
    part = spmdReceive (k, 7)
  endfor
endif)"},

    {"spmdReceive", "labReceive", spmd_receive,
     R"(@deftypefn  {} {@var{b} =} # ()
@deftypefnx {} {@var{b} =} # (@var{source})
@deftypefnx {} {@var{b} =} # (@var{source}, @var{tag})
@deftypefnx {} {[@var{b}, @var{source}, @var{tag}] =} # (@dots{}))",
     R"(Wait for a value that another worker has sent with @code{spmdSend}.

@var{source} is the number of a worker, or @qcode{"any"}, the default.  Without @var{tag}, any tag
will do.  One worker's messages arrive in the order in which they were sent.  It is an error if
the source ends without sending such a message.)",
     R"(spmdSend (struct ("total", gpuArray (5)), 1);
if (spmdIndex () == 1)
  for k = 1:spmdSize ()
    [report, source] = # ()
  endfor
endif)"},

    {"spmdSendReceive", "labSendReceive", spmd_send_receive,
     R"(@deftypefn  {} {@var{b} =} # (@var{destination}, @var{source}, @var{a})
@deftypefnx {} {@var{b} =} # (@var{destination}, @var{source}, @var{a}, @var{tag}))",
     R"(Send @var{a} to one worker, and receive @var{b} from one.

If @var{destination} is @code{[]}, nothing is sent.  If @var{source} is @code{[]}, so is @var{b}.
Both messages have the @var{tag}, which is 0 by default.)",
     R"(next = mod (spmdIndex (), spmdSize ()) + 1;
previous = mod (spmdIndex () - 2, spmdSize ()) + 1;
u = rand (4, "gpuArray");
halo = # (next, previous, u(:, end)))"},

    {"spmdProbe", "labProbe", spmd_probe,
     R"(@deftypefn  {} {@var{tf} =} # ()
@deftypefnx {} {@var{tf} =} # (@var{source})
@deftypefnx {} {@var{tf} =} # (@var{source}, @var{tag})
@deftypefnx {} {[@var{tf}, @var{source}, @var{tag}] =} # (@dots{}))",
     R"(Return true if a message has come that @code{spmdReceive} would take with these arguments.

The message stays where it is.  If there is none, the results @var{source} and @var{tag} are empty.)",
     "while (# (\"any\", 7))\n  part = spmdReceive (\"any\", 7)\nendwhile"},

    {"spmdBroadcast", "labBroadcast", spmd_broadcast,
     R"(@deftypefn  {} {@var{b} =} # (@var{source}, @var{a})
@deftypefnx {} {@var{b} =} # (@var{source}))",
     R"(Give every worker the value @var{a} of the worker @var{source}.

All workers must call this function.  The others need not give @var{a}, and theirs is ignored.)",
     "weights = # (1, rand (3, \"gpuArray\"))"},

    {"spmdPlus", "gplus", spmd_plus,
     R"(@deftypefn  {} {@var{b} =} # (@var{a})
@deftypefnx {} {@var{b} =} # (@var{a}, @var{destination}))",
     R"(Add the arrays @var{a} of all workers, element by element.

All workers must call this function, with arrays of one size and class.  @var{b} is a gpuArray if
any of them is.  With a @var{destination}, only that worker gets the sum, and the others @code{[]}.)",
     "part = rand (1000, 1, \"gpuArray\");\nwhole_norm = sqrt (# (sumsq (part)))"},

    {"spmdReduce", "gop", spmd_reduce,
     R"(@deftypefn  {} {@var{b} =} # (@var{fcn}, @var{a})
@deftypefnx {} {@var{b} =} # (@var{fcn}, @var{a}, @var{destination}))",
     R"(Combine the values @var{a} of all workers with the function handle @var{fcn}.

All workers must call this function.  @var{fcn} takes two values, in the workers' order, and must be
associative.  With a @var{destination}, only that worker gets the result, and the others @code{[]}.)",
     "largest = # (@@max, max (rand (1000, 1, \"gpuArray\")))"},

    {"spmdCat", "gcat", spmd_cat,
     R"(@deftypefn  {} {@var{b} =} # (@var{a})
@deftypefnx {} {@var{b} =} # (@var{a}, @var{dim})
@deftypefnx {} {@var{b} =} # (@var{a}, @var{dim}, @var{destination}))",
     R"(Join the arrays @var{a} of all workers along the dimension @var{dim}, by default 2.

All workers must call this function, with arrays of one class; one that has nothing may give
@code{[]}.  With a @var{destination}, only that worker gets the result, and the others @code{[]}.)",
     "numbers = # (gpuArray (spmdIndex ()))"},
};

std::string with_name(std::string text, const std::string &name) {
  for (auto at = text.find('#'); at != std::string::npos; at = text.find('#', at))
    text.replace(at, 1, name);
  return text;
}

} // namespace

void install_spmd(octave::interpreter &interpreter) {
  for (const auto &function : functions) {
    const std::string help = std::string("-*- texinfo -*-\n") + function.forms + "\n" +
                             function.description + "\n\n@code{" + function.older_name +
                             "} is the older name of @code{" + function.name + "}.\n\n@example\n" +
                             function.example + "\n@end example\n@end deftypefn";
    for (const char *name : {function.name, function.older_name})
      add_function(interpreter, name, with_name(help, name), function.run);
  }
}

} // namespace gpuarray
