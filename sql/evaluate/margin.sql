-- Half the width of the 95% interval for the mean of n values in 2^-30, given their sum and sum of squares.
-- Student's t is from its Cornish-Fisher series, within 1% from four values on. NULL for one value.
CREATE OR REPLACE MACRO margin(n, total, squares) AS
(1.959964 + 2.372271 / (n - 1) + 2.822499 / pow(n - 1, 2) + 2.555850 / pow(n - 1, 3) + 1.589534 / pow(n - 1, 4))
* sqrt(greatest(0, coalesce(squares - pow(total, 2) / n, 0)) / nullif(n - 1, 0) / n) / pow(2, 30);
