-- The keys of the $top best candidates under $setting, best first. One row per profile that has any.
SELECT
    $setting::INTEGER AS setting,
    profile,
    max(key, $top) AS keys
FROM candidates
GROUP BY profile;
