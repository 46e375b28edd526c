"""The pages that stand under an event or a campaign."""
