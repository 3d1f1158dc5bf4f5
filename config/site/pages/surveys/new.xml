<!-- The wizard runs in public/wizard.js, and posts this form once, as JSON. With ?id= it starts from a copy. -->
<page title="wizard.title" roles="signed-in" stylesheet="xsl/surveys/wizard.xsl xsl/layout.xsl">
  <param name="id" type="integer"/>
  <data source="assessment"/>
  <data source="tallies"/>

  <form redirect="/surveys/{assessment_id}/respondents" invalidates="assessments assessment tallies actions">
    <field name="title"/>
    <field name="kind" values="survey test"/>
    <field name="draft_key"/>
    <field name="revision" default="0"/>
    <repeat name="elements" min="1" max="200">
      <field name="type" values="text one several scale free"/>
      <field name="prompt"/>
      <field name="mandatory"/>
      <field name="points" min="0" max="100"/>
      <field name="steps" min="2" max="10"/>
      <repeat name="choices" max="20">
        <field name="label"/>
        <field name="correct"/>
      </repeat>
    </repeat>

    <!-- If an earlier save of this draft committed but its response was lost, replace it, unless it is newer or in use. -->
    <check if="draft_key" rows="any" into="previous_id">
      <sql>
        SELECT a.id AS previous_id FROM saved_draft d JOIN assessment a ON a.id = d.assessment_id
        WHERE d.draft_key = :draft_key AND a.owner = :user
      </sql>
    </check>
    <execute if="previous_id" rows="one" status="409" message="wizard.already-saved">
      <sql>
        DELETE FROM assessment WHERE id = :previous_id AND version = 1
        AND NOT EXISTS (SELECT 1 FROM respondent WHERE assessment_id = :previous_id)
        AND NOT EXISTS (SELECT 1 FROM saved_draft WHERE assessment_id = :previous_id AND revision > :revision)
      </sql>
    </execute>

    <insert record="assessment"><set name="owner" from="user"/><set name="created" from="now"/></insert>
    <insert record="saved_draft" if="draft_key"><set name="assessment_id" from="assessment_id"/></insert>
    <insert record="element" each="elements">
      <set name="assessment_id" from="assessment_id"/><set name="position" from="position"/>
    </insert>
    <insert record="choice" each="choices">
      <set name="element_id" from="element_id"/><set name="position" from="position"/>
    </insert>

    <check rows="none" field="elements[{n}].prompt" message="wizard.needs-choices">
      <sql>
        SELECT e.position - 1 AS n FROM element e LEFT JOIN choice c ON c.element_id = e.id
        WHERE e.assessment_id = :assessment_id GROUP BY e.position, e.type
        HAVING CASE WHEN e.type IN ('one', 'several') THEN COUNT(c.id) &lt; 2 ELSE COUNT(c.id) > 0 OR MAX(e.points) > 0 END
      </sql>
    </check>
    <check rows="none" field="elements[{n}].prompt" message="wizard.needs-correct">
      <sql>
        SELECT e.position - 1 AS n FROM element e LEFT JOIN choice c ON c.element_id = e.id AND c.correct
        WHERE e.assessment_id = :assessment_id AND e.points > 0 GROUP BY e.position, e.type
        HAVING COUNT(c.id) = 0 OR e.type = 'one' AND COUNT(c.id) > 1
      </sql>
    </check>

    <insert record="administrator_action" if="previous_id" as="change_action_id">
      <set name="owner" from="user"/><set name="happened" from="now"/>
      <set name="action" value="replaced"/><set name="subject" from="title"/>
    </insert>
    <insert record="administrator_action" unless="previous_id">
      <set name="owner" from="user"/><set name="happened" from="now"/>
      <set name="action" value="created"/><set name="subject" from="title"/>
    </insert>
  </form>

  <content><wizard/></content>
</page>
