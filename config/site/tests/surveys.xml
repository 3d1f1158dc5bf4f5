<?xml-model href="../../../src/main/resources/schema/tests.xsd"?>
<!-- The migrations insert the account "sample", which owns assessment 1. -->
<tests>
  <test name="an anonymous user is sent to the sign-in page" path="/surveys/1">
    <expect redirect="/account/sign-in?return=%2Fsurveys%2F1"/>
  </test>

  <test name="the owner sees the results" path="/surveys/1" user="sample">
    <expect select="//h1 = 'A short test on printing'"/>
  </test>

  <test name="the owner can download the answers" path="/surveys/1/answers.csv" user="sample">
    <expect contains="The platen"/>
  </test>

  <test name="another administrator cannot see the results" path="/surveys/1" user="other">
    <expect status="404"/>
  </test>

  <test name="another administrator cannot download the answers" path="/surveys/1/answers.csv" user="other">
    <expect status="404"/>
  </test>
</tests>
