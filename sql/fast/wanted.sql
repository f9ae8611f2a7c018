-- The profiles that need a list, with the number of their items that are barred from it. One row per profile.
-- reads: profiles, recipients
SELECT
    profile,
    era,
    if($repeats, seen - liked, seen) AS barred
FROM profiles
SEMI JOIN recipients ON profiles.profile = recipients.profile;
