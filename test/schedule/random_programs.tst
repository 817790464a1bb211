## Random programs of indexing, assignment and rearranging, run on the host and on the device.
## For a longer search, call run_random_program with other seeds.

%!function search (seeds, varargin)
%!  saved = warning ("off", "Octave:logical-conversion");
%!  unwind_protect
%!    for seed = seeds
%!      fault = run_random_program (seed, varargin{:});
%!      assert (isempty (fault), "%s", fault);
%!    endfor
%!  unwind_protect_cleanup
%!    warning (saved);
%!  end_unwind_protect
%!endfunction

%!test search (1:28);
%!test search (1:8, 12, 4, true);

%!test
%! for looks = [false, true]
%!   search (1:20, 8, 3, looks, @random_numerics);
%!   search (21:23, 8, 300, looks, @random_numerics);
%! endfor

%!test search (41:45, 12, 40);

%!test
%! for looks = [false, true]
%!   search (1:12, 12, 3, looks, @random_structured);
%! endfor

%!test search (1:12, 6, 3, false, @random_brackets);

## Loop bodies of the kinds that the scheduler joins, with and without computing each value.
%!test
%! for seed = 1:12
%!   assert (run_random_steps (seed), "");
%! endfor
%!test
%! for seed = 13:16
%!   assert (run_random_steps (seed, true), "");
%! endfor
