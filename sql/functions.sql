-- The functions that the stages share. Files that end up in a stored macro cannot use them.
-- The linter takes the parameters of a macro for types.
-- noqa: disable=capitalisation.types

-- Sums of fractions depend on their order, so each term is first made a whole number of 2^-40. For |x| < 8,000,000.
CREATE MACRO exact_sum(x) AS sum((x * pow(2, 40))::BIGINT) / pow(2, 40);

CREATE MACRO exact_avg(x) AS exact_sum(x) / nullif(count(x), 0);

-- Equal means of different terms can differ by that rounding.
CREATE MACRO is_above(a, b) AS a - b > 1e-9;

CREATE MACRO money_sum(x) AS sum(x::DECIMAL(38, 6))::DOUBLE;

-- NULL for one value.
CREATE MACRO standard_error(x) AS
sqrt(greatest(0, exact_avg(x * x) - pow(exact_avg(x), 2)) / nullif(count(x) - 1, 0));

-- Student's t for n values, at the level where the normal distribution has z. Its Cornish-Fisher series is within
-- 1% from four values on.
CREATE MACRO student_t(z, n) AS
z + (pow(z, 3) + z) / 4 / (n - 1)
+ (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / 96 / pow(n - 1, 2)
+ (3 * pow(z, 7) + 19 * pow(z, 5) + 17 * pow(z, 3) - 15 * z) / 384 / pow(n - 1, 3)
+ (79 * pow(z, 9) + 776 * pow(z, 7) + 1482 * pow(z, 5) - 1920 * pow(z, 3) - 945 * z) / 92160 / pow(n - 1, 4);

-- Half the width of the interval for the mean of shares, or of their differences.
CREATE MACRO margin(x, z) AS coalesce(student_t(z, count(x)) * standard_error(x), 2);

-- With fewer than 30 users, the interval itself is not to be trusted.
CREATE MACRO outcome_of(users, low, high) AS CASE
    WHEN users < 30 THEN 'too few users'
    WHEN low > 0 THEN 'gain'
    WHEN high < 0 THEN 'loss'
    ELSE 'no evidence of a gain'
END;

-- A random number from 0 to 1 that depends on the seed and the id alone.
CREATE MACRO draw(seed, id) AS (md5_number_lower(concat_ws(chr(31), seed, id)) >> 12) / pow(2, 52);

-- Key packing. DuckDB finds the largest values of one BIGINT much faster than it sorts by several columns.
-- A pair's key orders by points, then by the lower neighbour. A number below `step` can ride in it.
CREATE MACRO pair_key(points, neighbour, rider, step) AS
points * 4294967296 + (2147483648 - step - neighbour * step + rider);

CREATE MACRO pair_points(key) AS (key >> 32)::INTEGER;

CREATE MACRO pair_neighbour(key, step) AS ((~key & 2147483647) // step)::INTEGER;

-- A candidate's key orders by tier (1, 0 or -1), then by points, then by the lower item.
-- `span` is a power of two above every item's index.
CREATE MACRO list_key(tier, points, item, span) AS tier * (1::BIGINT << 62) + points::BIGINT * span + (span - 1 - item);

CREATE MACRO key_tier(key) AS key >> 62;

CREATE MACRO key_points(key, span) AS (key & ((1::BIGINT << 62) - 1)) // span;

CREATE MACRO key_item(key, span) AS (~key & (span - 1))::INTEGER;

-- Whether a pair's overlap might reach the floor of its entity's list. See sql/fast/hub_floors.sql.
CREATE MACRO might_reach(own, other) AS
bit_count(own.mask & other.mask) * own.hub_term
+ (bit_count(own.low_word & other.low_word) + bit_count(own.high_word & other.high_word)) * own.other_term
+ own.head_start >= own.slope * other.other_norm;
