# Writes r-output.txt, which the tests compare with:  Rscript outputs.R > r-output.txt
whole <- read.csv("simulated.csv")
show <- function(name, result) { cat("###", name, "\n"); print(result) }
d <- whole
show("line", summary(lm(score ~ hours_of_study, data = d)))
show("no stars", summary(lm(tiny ~ monthly_income, data = d)))
show("tiny p", summary(lm(close ~ hours_of_study, data = d)))
full <- lm(score ~ hours_of_study + monthly_income + timetable + hours_of_study:timetable, data = d)
show("groups", summary(full))
show("anova", anova(full))
show("anova of a line", anova(lm(close ~ hours_of_study, data = d)))
show("comparison", anova(lm(score ~ hours_of_study, data = d), lm(score ~ hours_of_study + timetable, data = d)))
show("test", cor.test(d$hours_of_study, d$score))
show("one-sided", cor.test(d$monthly_income, d$score, alternative = "less"))
show("matrix", cor(d[c("hours_of_study", "monthly_income", "close", "tiny", "score")]))
d <- whole[1:9, ]
d$score[8:9] <- NA
show("few rows", summary(lm(score ~ hours_of_study, data = d)))
