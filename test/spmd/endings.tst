## However one worker ends, no other is left waiting.

%!function fails_with (pattern, varargin)
%!  [text, status] = on_workers (varargin{:});
%!  assert (status != 0 && ! isempty (regexp (text, pattern, "once")), "status %d: %s", status, text);
%!endfunction

%!testif ; has_mpi ()
%! fails_with ("error: out of fuel", 3,
%!             ["switch (spmdIndex ()) case 1; spmdReceive (2); case 2; error ('out of fuel');" ...
%!              "otherwise; spmdBarrier (); end"]);

## Ctrl-C while it computes, waits for a message, and waits in a collective.
%!testif ; has_mpi ()
%! for busy = {"while (true) end", "spmdReceive ();", "spmdPlus (1);"}
%!   fails_with ("worker 2 of 2 ends the job: .*interrupted", 2,
%!               ["if (spmdIndex () == 1) spmdReceive (); end; system ('true');" ...
%!                "system (sprintf ('sleep 0.3; kill -INT %d', getpid ()), false, 'async');" busy{1}]);
%! endfor

%!testif ; has_mpi ()
%! text = on_workers (3, ["if (spmdIndex () == 2) spmdSend (5, 1, 1); exit (0); end;" ...
%!                        "fail ('spmdPlus (1)', 'but worker 2 has ended');" ...
%!                        "if (spmdIndex () == 1)" ...
%!                        "  fail ('spmdReceive (2, 2)', 'worker 2 has ended without sending');" ...
%!                        "  printf ('%d', spmdReceive (2));" ...
%!                        "  fail ('spmdReceive ()', 'all other workers have ended'); end"]);
%! assert (text, "5");

## What is sent last still arrives, and what nobody takes is reported.
%!testif ; has_mpi ()
%! text = on_workers (2, ["if (spmdIndex () == 1) spmdSend (gpuArray (1:1e6), 2, 4);" ...
%!                        "  spmdSend (gpuArray (1:1e6), 2, 5); reset (gpuDevice ());" ...
%!                        "else pause (0.3); assert (gather (spmdReceive (1, 5)), 1:1e6); end"]);
%! assert (text, "warning: worker 2 ended without receiving a message from worker 1 with the tag 4\n");

%!testif ; has_mpi ()
%! text = on_workers (2, ["function pid = forked () pid = fork (); end; spmdBarrier (); pid = forked ();" ...
%!                        "if (pid == 0) fail ('spmdBarrier ()', 'is not a worker'); exit (3); end;" ...
%!                        "[~, status] = waitpid (pid); printf ('%d', spmdPlus (WEXITSTATUS (status), 1));"]);
%! assert (text, "6");

## Under a launcher, but without MPI. Slurm's variables stand for it.
%!test
%! text = output_of_child (["setenv SLURM_PROCID 1; setenv SLURM_STEP_NUM_TASKS 2; setenv SLURM_LOCALID 1;" ...
%!                          "setenv GPUARRAY_MPICC /nowhere/mpicc; warning ('off', 'gpuarray:cpu-device');" ...
%!                          "disp (gather (sum (gpuArray (1:3)))); try, spmdIndex (); catch e, disp (e.message); end"]);
%! assert (regexp (text, "^6\nspmdIndex: .* not found; install Open MPI or MPICH"), 1);
