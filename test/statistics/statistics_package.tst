## The files that stand in for statistical functions of Octave's and of the statistics package.

%!function yes = has_package ()
%!  yes = any (cellfun (@(p) strcmp (p.version, "1.5.3"), pkg ("list", "statistics")));
%!endfunction

## Each row has a function, its number of results, and its arguments. The cpu device takes every
## third row.
%!function agree_rows (varargin)
%!  for row = varargin(1:merge (on_gpu (), 1, 3):end)
%!    agree (row{1}{1}, row{1}(3:end), "outputs", row{1}{2}, "device", 1, "ulps", 256, "scale", 1);
%!  endfor
%!endfunction

%!shared k, x, gaps
%! k = mod ((1:60)' .^ 2, 7) + 1;
%! x = reshape (sin ((1:180) .^ 2), 60, 3);
%! gaps = [merge(x > 0.3, NaN, x), NaN(60, 1), [NaN(30, 1); 2; NaN(29, 1)]];

%!test
%! agree (@repelems, {x, [3, 1, 7; 2, 0, 3]});
%! agree (@repelems, {x, [181; 1]});
%! agree (@ishghandle, {[0, 0.5; NaN, 0]});
%! agree (@lower, {x});
%! agree (@upper, {x > 0});
%! agree (@get, {x});
%! assert ([isindex(gpuArray (k)), isindex(gpuArray (k), 2), isindex(gpuArray (k - 1))], [true, false, false]);
%! z = complex (x(:, 1), x(:, 2) .* (k > 1));
%! agree_rows ({@ranks, 1, [k; Inf; Inf; NaN]}, {@ranks, 1, single([k, 9 - k]'), 2, "modified"},
%!             {@corrcoef, 2, [x, gaps(:, 1)]}, {@corrcoef, 1, gaps(:, 1:3), "rows", "pairwise"},
%!             {@(x) accumdim (k, x), 1, x}, {@corrcoef, 2, gaps(:, 1:3), "rows", "complete"},
%!             {@cplxpair, 1, [z; conj(z)]}, {@detrend, 1, x(:, 1)', 2},
%!             {@(x) legendre (5, x, "sch"), 1, x}, {@(x) legendre (3, x), 1, x(:, 1)},
%!             {@rat, 2, [x(:); Inf; 0; NaN], 1e-4}, {@rat, 2, single(x)},
%!             {@discrete_inv, 1, abs(x), 1:3, [1, 2, 1]}, {@(x) accumdim (k, x, 2, 9), 1, single(x')});

%!testif ; has_package ()
%! loaded = with_package ("statistics");
%! warning ("off", "all", "local");
%! edge = [-Inf, -40, -1, 0, 1e-9, 0.5, 3, 20, Inf, NaN];
%! agree_rows ({@tcdf, 1, edge, 7}, {@tcdf, 1, single(edge), 2.5, "upper"},
%!             {@binopdf, 1, edge, 20, 0.3}, {@tcdf, 1, 1 + 0 * edge, [edge(1:8), 1, NaN]},
%!             {@tiedrank, 2, [k; NaN]}, {@binopdf, 1, [0, 0, 3, 3, 1, 1, 500], [0, 3, 3, 3, 3, 2.5, 1000], [1, 1, 0, 1, 2, 0.5, 0.5]},
%!             {@tabulate, 1, k}, {@tiedrank, 2, single(k'), true, true},
%!             {@grp2idx, 1, [k; NaN; 9]}, {@tabulate, 1, single(x(:)), -1:0.25:0.5},
%!             {@crosstab, 3, k, mod(k, 2)}, {@tabulate, 1, x(:), 4},
%!             {@grpstats, 3, gaps(:, 1:3), mod(k, 2), {"mean", "std", "max"}}, {@grpstats, 1, single(x), k},
%!             {@pdist, 1, x}, {@grpstats, 3, x(:, 1), k, {"numel", "range", "var"}},
%!             {@pdist2, 1, x, x(1:4, :), "L1"}, {@pdist2, 1, single(abs (x)), abs(x), "chisq"},
%!             {@squareform, 1, k(1:10)}, {@squareform, 1, squareform(k(1:10))},
%!             {@fillmissing, 1, [NaN; gaps(:, 1); NaN], "linear"}, {@fillmissing, 1, gaps', "previous", 2},
%!             {@fillmissing, 1, [NaN; gaps(:, 2); NaN], "nearest"}, {@fillmissing, 1, single(gaps(:, 1)'), "next"});
%! chances = [-1, 0, 1e-9, 0.2, 0.7, 0.999, 1, NaN];
%! agree_rows ({@poissinv, 1, chances, 4}, {@poissinv, 1, single(chances), 40},
%!             {@binoinv, 1, chances([1:6, 8]), 20, 0.3}, {@nbincdf, 1, edge, 5, 0.3},
%!             {@binoinv, 1, [-1, 0, 0.4, 1, 2], [2, 2, 2, 2, 2], 0.5},
%!             {@binoinv, 1, single([0.2, 0.7, 0.3, 0.9, 0.5, 0.5]), [0, 400, 7, 7, 1.5, 9], [0.5, 0.3, 0, 1, 0.5, 2]},
%!             {@tinv, 1, chances([1:2, 4:8]), 5}, {@tinv, 1, 0.3, [-1, 2.5, 2e4]},
%!             {@confusionmat, 2, k, flipud(k)}, {@hygecdf, 1, edge, 50, 20, 6},
%!             {@median, 1, gaps, "omitnan"}, {@cdfcalc, 2, [k; NaN]},
%!             {@betainv, 1, chances, 2, 3}, {@hygecdf, 1, k, 50, 20, 6, "upper"});
%! assert (nthargout (2, @grp2idx, gpuArray (k)), nthargout (2, @grp2idx, k));
%! assert (nthargout (4, @crosstab, gpuArray (k), k > 2), nthargout (4, @crosstab, k, k > 2));

%!testif ; has_package () && on_gpu ()
%! loaded = with_package ("statistics");
%! for metric = {"seuclidean", "mahalanobis", "cityblock", "cosine", "correlation", "spearman", ...
%!               "hamming", "jaccard", "chebychev", "squaredeuclidean", "Minkowski"}
%!   agree_rows ({@pdist, 1, [round(2 * x), k], metric{1}, 3});
%! endfor
%! agree_rows ({@pdist2, 1, x, x, "emd"}, {@pdist2, 1, x, x + 1});

%!testif ; has_package ()
%! loaded = with_package ("statistics");
%! values = gpuArray ([10; 20; 30; 40]);
%! assert (sort (gather (randsample (values, 4))), [10; 20; 30; 40]);
%! assert (sort (gather (datasample (values', 2, "Replace", false, "Weights", [0, 1, 9, 0]))), [20, 30]);
%! drawn = gather (randsample (values, 40000, true, [0, 1, 3, 0]));
%! assert (mean (drawn == [10, 20, 30, 40]), [0, 0.25, 0.75, 0], [0, 0.02, 0.02, 0]);
