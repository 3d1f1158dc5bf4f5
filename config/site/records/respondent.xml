<!-- An invitation. Its token is the link, which is used up once "answered" is set. -->
<record>
  <field name="assessment_id" references="assessment" required="true" on-delete="cascade"/>
  <field name="name" required="true"/>
  <field name="token" length="32" required="true" unique="true"/>
  <field name="answered" type="timestamp"/>
  <field name="score" type="integer"/>
  <index fields="assessment_id name"/>
</record>
