from hgrdsl.readers.english.problems import FormsOfText, forms_from_english, problem_from_english

__all__ = ["FormsOfText", "forms_from_english", "problem_from_english"]
